// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** A mapping has asked for a parameter that was given no value. */
public class UndefinedParameterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UndefinedParameterException(String message) {
        super(message);
    }
}
