// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mappingtool.tf7.rt;

import org.jspecify.annotations.Nullable;

/** Collects what a context or queue function gives. */
public interface ResultList {
    /** A context change. */
    String CC = "__cC_";

    /** An entry that keeps its place, and makes no target node. */
    String SUPPRESS = "_sUpPresSeD_";

    /** The value of an element with {@code xsi:nil="true"}. */
    String XSI_NIL = "_!xSi#NiL$_";

    void addValue(@Nullable Object value);

    void addSuppress();

    void addContextChange();

    void clear();
}
