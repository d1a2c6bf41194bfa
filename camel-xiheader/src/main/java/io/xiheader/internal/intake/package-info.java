// SPDX-License-Identifier: Apache-2.0
/** The one way to read a message for the rules, whether it is posted, taken from a source, or only tried. */
@NullMarked
package io.xiheader.internal.intake;

import org.jspecify.annotations.NullMarked;
