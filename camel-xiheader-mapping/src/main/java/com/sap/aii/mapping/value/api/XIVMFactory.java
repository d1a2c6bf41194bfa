// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

import io.xiheader.internal.mapping.ValueMappings;

/** Makes the arguments of {@link XIVMService}. */
public final class XIVMFactory {
    private XIVMFactory() {}

    public static IFIdentifier newIdentifier(String agency, String scheme) {
        return newIdentifier(ValueMappings.DEFAULT_CONTEXT, agency, scheme);
    }

    public static IFIdentifier newIdentifier(String context, String agency, String scheme) {
        return new Issuer(context, agency, scheme);
    }

    public static IFRequest newRequest(IFIdentifier source, IFIdentifier target, String value) {
        return new Request(source, target, value);
    }

    /** Public, since stylesheets call its methods by reflection. */
    public record Issuer(String getContext, String getAgency, String getScheme) implements IFIdentifier {}

    /** Public, since stylesheets call its methods by reflection. */
    public record Request(IFIdentifier getSource, IFIdentifier getTarget, String getSourceValue) implements IFRequest {}
}
