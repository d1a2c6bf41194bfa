// SPDX-License-Identifier: Apache-2.0
/** The text of a rules file: parses its YAML, and writes it. */
@NullMarked
package io.xiheader.internal.rules;

import org.jspecify.annotations.NullMarked;
