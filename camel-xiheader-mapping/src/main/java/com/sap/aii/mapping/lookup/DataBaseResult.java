// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import java.util.Iterator;

/** The rows that a query has found. */
public interface DataBaseResult {
    /** Each row is a map from column names to values. */
    @SuppressWarnings("rawtypes") // mappings assign it to iterators of any type
    Iterator getRows();
}
