// SPDX-License-Identifier: Apache-2.0
/** The types that the user functions of a message mapping are written against. */
@NullMarked
package com.sap.aii.mappingtool.tf7.rt;

import org.jspecify.annotations.NullMarked;
