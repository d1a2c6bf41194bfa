// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** A Java mapping of the older kind. Each message gets a new instance. */
public interface StreamTransformation {
    /** Hands over the values of {@link StreamTransformationConstants}. */
    @SuppressWarnings("rawtypes") // mappings override it with a raw Map
    void setParameter(Map parameters);

    void execute(InputStream in, OutputStream out) throws StreamTransformationException;
}
