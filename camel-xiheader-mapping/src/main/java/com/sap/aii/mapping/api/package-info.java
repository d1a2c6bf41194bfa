// SPDX-License-Identifier: Apache-2.0
/** The types that PI's Java mappings are compiled against. Names and signatures are SAP's, so that compiled classes link; the code is this project's. */
@NullMarked
package com.sap.aii.mapping.api;

import org.jspecify.annotations.NullMarked;
