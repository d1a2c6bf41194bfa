// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mappingtool.tf7.rt;

import com.sap.aii.mapping.api.AbstractTrace;
import com.sap.aii.mapping.api.InputHeader;
import com.sap.aii.mapping.api.InputParameters;
import com.sap.aii.mapping.api.OutputHeader;
import com.sap.aii.mapping.api.OutputParameters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last argument of a user function. Its parameters belong to that function, and last for one message. */
public interface Container {
    @Nullable
    Object getParameter(String name);

    void setParameter(String name, @Nullable Object value);

    GlobalContainer getGlobalContainer();

    /** The runtime constants, with the trace and the dynamic configuration. */
    Map<String, Object> getTransformationParameters();

    AbstractTrace getTrace();

    InputHeader getInputHeader();

    OutputHeader getOutputHeader();

    InputParameters getInputParameters();

    OutputParameters getOutputParameters();
}
