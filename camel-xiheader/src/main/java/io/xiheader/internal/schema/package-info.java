// SPDX-License-Identifier: Apache-2.0
/** Validates documents against XML schemas, with the JDK's validator. */
@NullMarked
package io.xiheader.internal.schema;

import org.jspecify.annotations.NullMarked;
