// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mappingtool.tf7.rt;

import com.sap.aii.mapping.api.AbstractTrace;
import com.sap.aii.mapping.api.InputAttachments;
import com.sap.aii.mapping.api.InputHeader;
import com.sap.aii.mapping.api.InputParameters;
import com.sap.aii.mapping.api.OutputAttachments;
import com.sap.aii.mapping.api.OutputHeader;
import com.sap.aii.mapping.api.OutputParameters;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all user functions share while one message is mapped. */
public interface GlobalContainer {
    @Nullable
    Object getParameter(String name);

    void setParameter(String name, @Nullable Object value);

    /** The runtime constants, with the trace and the dynamic configuration. */
    Map<String, Object> getParameters();

    AbstractTrace getTrace();

    InputHeader getInputHeader();

    OutputHeader getOutputHeader();

    InputParameters getInputParameters();

    OutputParameters getOutputParameters();

    InputAttachments getInputAttachments();

    OutputAttachments getOutputAttachments();
}
