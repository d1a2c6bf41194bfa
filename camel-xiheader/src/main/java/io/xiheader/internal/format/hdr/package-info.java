// SPDX-License-Identifier: Apache-2.0
/** The queue adapter's header block (-HDR) and its command line. */
@NullMarked
package io.xiheader.internal.format.hdr;

import org.jspecify.annotations.NullMarked;
