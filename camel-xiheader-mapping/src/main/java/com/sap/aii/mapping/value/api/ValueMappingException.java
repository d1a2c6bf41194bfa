// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

/** A value has no mapping. */
public class ValueMappingException extends Exception {
    private static final long serialVersionUID = 1L;

    public ValueMappingException(String message) {
        super(message);
    }
}
