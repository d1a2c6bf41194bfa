// SPDX-License-Identifier: Apache-2.0
/** What sources of files do alike, on a disk or on a server: when a file is ready, and what becomes of it. */
@NullMarked
package io.xiheader.internal.source.polling;

import org.jspecify.annotations.NullMarked;
