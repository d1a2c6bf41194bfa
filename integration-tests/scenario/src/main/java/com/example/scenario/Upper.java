// SPDX-License-Identifier: Apache-2.0
package com.example.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sap.aii.mapping.api.AbstractTransformation;
import com.sap.aii.mapping.api.StreamTransformationException;
import com.sap.aii.mapping.api.TransformationInput;
import com.sap.aii.mapping.api.TransformationOutput;
import java.io.IOException;
import java.util.Locale;

/** A Java mapping, and a method for a stylesheet to call. */
public class Upper extends AbstractTransformation {
    public static String of(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    @Override
    public void transform(TransformationInput in, TransformationOutput out) throws StreamTransformationException {
        try {
            String text = new String(in.getInputPayload().getInputStream().readAllBytes(), UTF_8);
            out.getOutputPayload().getOutputStream().write(of(text).getBytes(UTF_8));
        } catch (IOException e) {
            throw new StreamTransformationException("The payload cannot be read", e);
        }
    }
}
