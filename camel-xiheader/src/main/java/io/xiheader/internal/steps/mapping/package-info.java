// SPDX-License-Identifier: Apache-2.0
/** The step that maps a message. */
@NullMarked
package io.xiheader.internal.steps.mapping;

import org.jspecify.annotations.NullMarked;
