// SPDX-License-Identifier: Apache-2.0
/** The parts of MIME that the XI protocol needs, where Mime4j falls short. */
@NullMarked
package io.xiheader.internal.format.mime;

import org.jspecify.annotations.NullMarked;
