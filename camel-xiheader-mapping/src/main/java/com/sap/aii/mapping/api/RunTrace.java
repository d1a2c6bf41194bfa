// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import io.xiheader.internal.mapping.MappingRun;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** The trace of one run. This type is not SAP's. */
public final class RunTrace extends AbstractTrace {
    private final MappingRun run;

    public RunTrace(MappingRun run) {
        this.run = run;
    }

    @Override
    public void addWarning(@Nullable String message) {
        run.trace(Level.WARN, message);
    }

    @Override
    public void addInfo(@Nullable String message) {
        run.trace(Level.INFO, message);
    }

    @Override
    public void addDebugMessage(@Nullable String message) {
        run.trace(Level.DEBUG, message);
    }
}
