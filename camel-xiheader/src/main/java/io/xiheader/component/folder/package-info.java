// SPDX-License-Identifier: Apache-2.0
/** Takes a sender's files from a folder: each one whole, and once. */
@NullMarked
package io.xiheader.component.folder;

import org.jspecify.annotations.NullMarked;
