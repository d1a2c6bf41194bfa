// SPDX-License-Identifier: Apache-2.0
/** A rules file on disk: reloads it when it changes, and saves priorities into it. */
@NullMarked
package io.xiheader.internal.rulesfile;

import org.jspecify.annotations.NullMarked;
