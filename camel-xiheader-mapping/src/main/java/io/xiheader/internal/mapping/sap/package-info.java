// SPDX-License-Identifier: Apache-2.0
/** A run, seen through the types of SAP's mapping API. */
@NullMarked
package io.xiheader.internal.mapping.sap;

import org.jspecify.annotations.NullMarked;
