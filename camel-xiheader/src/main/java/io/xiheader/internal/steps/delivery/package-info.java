// SPDX-License-Identifier: Apache-2.0
/** The step that hands copies to their receivers. */
@NullMarked
package io.xiheader.internal.steps.delivery;

import org.jspecify.annotations.NullMarked;
