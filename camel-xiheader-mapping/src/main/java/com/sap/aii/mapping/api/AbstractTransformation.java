// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import io.xiheader.internal.mapping.MappingRun;
import org.jspecify.annotations.Nullable;

/** A Java mapping. Each message gets a new instance. */
public abstract class AbstractTransformation {
    private @Nullable AbstractTrace trace;

    public abstract void transform(TransformationInput input, TransformationOutput output)
            throws StreamTransformationException;

    public AbstractTrace getTrace() {
        return trace == null ? new RunTrace(MappingRun.current()) : trace;
    }

    public void setTrace(AbstractTrace trace) {
        this.trace = trace;
    }
}
