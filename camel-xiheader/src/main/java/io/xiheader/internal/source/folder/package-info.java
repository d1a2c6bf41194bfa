// SPDX-License-Identifier: Apache-2.0
/** Takes files from a folder. */
@NullMarked
package io.xiheader.internal.source.folder;

import org.jspecify.annotations.NullMarked;
