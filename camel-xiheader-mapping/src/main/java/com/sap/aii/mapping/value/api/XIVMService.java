// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks values up in the value mappings of the rules. */
public final class XIVMService {
    private static final String MISS = OpenCase.VALUE_MAPPING_MISS.option();

    private XIVMService() {}

    public static IFResponse executeMapping(IFRequest request) throws ValueMappingException {
        return new Response(find(request.getSource(), request.getTarget(), request.getSourceValue())
                .orElse(null));
    }

    public static String executeMapping(IFIdentifier source, IFIdentifier target, String value)
            throws ValueMappingException {
        return find(source, target, value)
                .orElseThrow(() -> new ValueMappingException(
                        "No value mapping leads from '" + value + "' of " + plain(source) + " to " + plain(target)));
    }

    public static String executeMapping(
            String sourceAgency, String sourceScheme, String value, String targetAgency, String targetScheme)
            throws ValueMappingException {
        return executeMapping("", sourceAgency, sourceScheme, value, "", targetAgency, targetScheme);
    }

    public static String executeMapping(
            String sourceContext,
            String sourceAgency,
            String sourceScheme,
            String value,
            String targetContext,
            String targetAgency,
            String targetScheme)
            throws ValueMappingException {
        try {
            return executeMapping(
                    XIVMFactory.newIdentifier(sourceContext, sourceAgency, sourceScheme),
                    XIVMFactory.newIdentifier(targetContext, targetAgency, targetScheme),
                    value);
        } catch (ValueMappingException miss) {
            // What PI does on a miss in this form is not documented.
            if ("empty".equalsIgnoreCase(MappingRun.current().parameters().get(MISS))) {
                return "";
            }
            throw new ValueMappingException(miss.getMessage()
                    + ". Add it; or, if the mapping expects an empty text then, add " + MISS + "=empty to its URI");
        }
    }

    private static Optional<String> find(IFIdentifier source, IFIdentifier target, String value) {
        return MappingRun.current().valueMappings().map(plain(source), value, plain(target));
    }

    private static ValueMappings.Identifier plain(IFIdentifier identifier) {
        return new ValueMappings.Identifier(identifier.getContext(), identifier.getAgency(), identifier.getScheme());
    }

    /** Public, since stylesheets call its methods by reflection. */
    public record Response(@Nullable String value) implements IFResponse {
        @Override
        public String[] getTargetValues() {
            return value == null ? new String[0] : new String[] {value};
        }
    }
}
