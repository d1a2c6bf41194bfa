// SPDX-License-Identifier: Apache-2.0
/** The types of PI's look-ups. Names and signatures are SAP's, so that compiled classes link; the code is this project's. */
@NullMarked
package com.sap.aii.mapping.lookup;

import org.jspecify.annotations.NullMarked;
