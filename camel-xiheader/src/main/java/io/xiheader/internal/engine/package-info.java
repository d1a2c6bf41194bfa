// SPDX-License-Identifier: Apache-2.0
/** What the steps of one component share. */
@NullMarked
package io.xiheader.internal.engine;

import org.jspecify.annotations.NullMarked;
