// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.udf;

import com.sap.aii.mapping.api.AbstractTrace;
import com.sap.aii.mapping.api.InputAttachments;
import com.sap.aii.mapping.api.InputHeader;
import com.sap.aii.mapping.api.InputParameters;
import com.sap.aii.mapping.api.OutputAttachments;
import com.sap.aii.mapping.api.OutputHeader;
import com.sap.aii.mapping.api.OutputParameters;
import com.sap.aii.mappingtool.tf7.rt.Container;
import com.sap.aii.mappingtool.tf7.rt.GlobalContainer;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.sap.SapInput;
import io.xiheader.internal.mapping.sap.SapOutput;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global container of a run, or the container of one function in it. */
final class RunContainer implements Container, GlobalContainer {
    private final SapInput input;
    private final SapOutput output;
    private final @Nullable GlobalContainer global;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

    private RunContainer(SapInput input, SapOutput output, @Nullable GlobalContainer global) {
        this.input = input;
        this.output = output;
        this.global = global;
    }

    static RunContainer global(QueueRun run) {
        return run.shared(
                RunContainer.class,
                RunContainer.class,
                () -> new RunContainer(new SapInput(run.message()), new SapOutput(run.message()), null));
    }

    /** All bricks that call a function share its container. */
    static RunContainer of(FunctionLibrary.UserFunction function, QueueRun run) {
        RunContainer global = global(run);
        return run.shared(function, RunContainer.class, () -> new RunContainer(global.input, global.output, global));
    }

    @Override
    public @Nullable Object getParameter(String name) {
        return parameters.get(name);
    }

    @Override
    public void setParameter(String name, @Nullable Object value) {
        parameters.put(name, value);
    }

    @Override
    public GlobalContainer getGlobalContainer() {
        return global == null ? this : global;
    }

    @Override
    public Map<String, Object> getParameters() {
        return input.constants();
    }

    @Override
    public Map<String, Object> getTransformationParameters() {
        return input.constants();
    }

    @Override
    public AbstractTrace getTrace() {
        return input.trace();
    }

    @Override
    public InputHeader getInputHeader() {
        return input.getInputHeader();
    }

    @Override
    public OutputHeader getOutputHeader() {
        return output.getOutputHeader();
    }

    @Override
    public InputParameters getInputParameters() {
        return input.getInputParameters();
    }

    @Override
    public OutputParameters getOutputParameters() {
        return output.getOutputParameters();
    }

    @Override
    public InputAttachments getInputAttachments() {
        return input.getInputAttachments();
    }

    @Override
    public OutputAttachments getOutputAttachments() {
        return output.getOutputAttachments();
    }
}
