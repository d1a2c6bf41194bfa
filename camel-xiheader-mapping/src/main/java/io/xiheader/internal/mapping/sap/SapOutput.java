// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.sap;

import com.sap.aii.mapping.api.OutputAttachments;
import com.sap.aii.mapping.api.OutputHeader;
import com.sap.aii.mapping.api.OutputParameters;
import com.sap.aii.mapping.api.OutputPayload;
import com.sap.aii.mapping.api.TransformationOutput;
import io.xiheader.internal.mapping.MappingRun;
import java.io.OutputStream;

/** What Java mappings and user functions write to a run. */
public final class SapOutput extends TransformationOutput {
    private final MappingRun run;
    private final OutputStream payload;

    /** For a mapping that writes its document by other means. */
    public SapOutput(MappingRun run) {
        this(run, OutputStream.nullOutputStream());
    }

    public SapOutput(MappingRun run, OutputStream payload) {
        this.run = run;
        this.payload = payload;
    }

    @Override
    public OutputAttachments getOutputAttachments() {
        return new SapAttachments(run.attachments());
    }

    @Override
    public OutputPayload getOutputPayload() {
        return new OutputPayload() {
            @Override
            public OutputStream getOutputStream() {
                return payload;
            }
        };
    }

    @Override
    public OutputHeader getOutputHeader() {
        return new OutputHeader() {
            @Override
            public void setContentType(String contentType) {
                run.contentType(contentType);
            }
        };
    }

    @Override
    public OutputParameters getOutputParameters() {
        return new OutputParameters() {
            @Override
            public boolean exists(String name) {
                return true; // none is declared here, so each can be set
            }

            @Override
            public void setValue(String name, Object value) {
                run.outputParameters().put(name, String.valueOf(value));
            }
        };
    }
}
