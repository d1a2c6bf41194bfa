// SPDX-License-Identifier: Apache-2.0
/** The rule set: built in code or read from a file, checked, and able to explain its decisions. Plain Java. */
@NullMarked
package io.xiheader.rules;

import org.jspecify.annotations.NullMarked;
