// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.sap;

import com.sap.aii.mapping.api.AbstractTrace;
import com.sap.aii.mapping.api.DynamicConfiguration;
import com.sap.aii.mapping.api.InputAttachments;
import com.sap.aii.mapping.api.InputHeader;
import com.sap.aii.mapping.api.InputParameters;
import com.sap.aii.mapping.api.InputPayload;
import com.sap.aii.mapping.api.RunTrace;
import com.sap.aii.mapping.api.StreamTransformationConstants;
import com.sap.aii.mapping.api.TransformationInput;
import com.sap.aii.mapping.api.UndefinedParameterException;
import com.sap.aii.mapping.lookup.Channel;
import com.sap.aii.mapping.lookup.LookupException;
import com.sap.aii.mapping.lookup.LookupService;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What Java mappings, user functions and stylesheets read of a run. */
public final class SapInput extends TransformationInput {
    private final MappingRun run;
    private final InputStream payload;
    private final String contentType;
    private final Map<String, Object> constants;
    private final InputAttachments attachments;

    /** For a mapping that reads its document by other means. */
    public SapInput(MappingRun run) {
        this(run, InputStream.nullInputStream());
    }

    public SapInput(MappingRun run, InputStream payload) {
        this.run = run;
        this.payload = payload;
        this.contentType = run.contentType();
        this.attachments = new SapAttachments(List.copyOf(run.attachments()));
        this.constants = new HashMap<>(run.constants());
        constants.put(StreamTransformationConstants.MAPPING_TRACE, trace());
        constants.put(StreamTransformationConstants.DYNAMIC_CONFIGURATION, getDynamicConfiguration());
    }

    /** The runtime constants, with the trace and the dynamic configuration: PI's transformation parameters. */
    public Map<String, Object> constants() {
        return constants;
    }

    public AbstractTrace trace() {
        return new RunTrace(run);
    }

    @Override
    public DynamicConfiguration getDynamicConfiguration() {
        return new DynamicConfiguration(run.dynamicConfiguration());
    }

    @Override
    public InputAttachments getInputAttachments() {
        return attachments;
    }

    @Override
    public InputPayload getInputPayload() {
        return new InputPayload() {
            @Override
            public InputStream getInputStream() {
                return payload;
            }
        };
    }

    @Override
    public InputHeader getInputHeader() {
        return new InputHeader() {
            @Override
            public Map<String, Object> getAll() {
                return constants;
            }

            @Override
            public String getContentType() {
                return contentType;
            }
        };
    }

    @Override
    public InputParameters getInputParameters() {
        return new InputParameters() {
            @Override
            public Object getValue(String name) {
                return getString(name);
            }

            @Override
            public String getString(String name) {
                String value = run.parameters().get(name);
                if (value == null) {
                    throw new UndefinedParameterException(
                            "The parameter " + name + " has no value. Add " + name + "=VALUE to the mapping's URI");
                }
                return value;
            }

            @Override
            public int getInt(String name) {
                try {
                    return Integer.parseInt(getString(name).strip());
                } catch (NumberFormatException e) {
                    throw new MappingException(
                            "The parameter " + name + " is '" + getString(name) + "', which is no integer", e);
                }
            }

            @Override
            public Channel getChannel(String name) {
                try {
                    return LookupService.getChannel("", run.parameters().getOrDefault(name, name));
                } catch (LookupException e) {
                    throw new MappingException("The parameter " + name + " names no channel", e);
                }
            }
        };
    }
}
