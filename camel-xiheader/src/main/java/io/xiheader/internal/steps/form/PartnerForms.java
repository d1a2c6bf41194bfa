// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.component.format.FormatOptions;
import io.xiheader.internal.format.json.JsonRules;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The forms {@code soap}, {@code json} and {@code idoc}, set up with a receiver's keys or an endpoint's options. */
public final class PartnerForms {
    private PartnerForms() {}

    public static WireForm soap(Receiver receiver, XiLimits limits) {
        return new SoapForm(
                SoapVersion.ofType(text(receiver, ReceiverOption.CONTENT_TYPE)),
                text(receiver, ReceiverOption.SOAP_ACTION),
                limits);
    }

    public static WireForm soap(@Nullable String action, XiLimits limits) {
        return new SoapForm(SoapVersion.V1_1, Objects.toString(action, ""), limits);
    }

    public static WireForm json(FormatOptions options) {
        Map<String, String> types = new HashMap<>();
        for (String item : items(options.getJsonTypes())) {
            String[] sides = item.split("\\s*:\\s*", 2);
            types.put(sides[0], sides.length > 1 ? sides[1] : "");
        }
        JsonRules rules = JsonRules.of(
                Objects.toString(options.getJsonRoot(), ""),
                Objects.toString(options.getJsonNamespace(), ""),
                Set.copyOf(items(options.getJsonArrays())),
                types);
        return new JsonForm(rules, rules);
    }

    public static WireForm json(Receiver receiver) {
        JsonRules rules = JsonRules.of(
                text(receiver, ReceiverOption.JSON_ROOT),
                text(receiver, ReceiverOption.JSON_NAMESPACE),
                Set.copyOf(receiver.option(ReceiverOption.JSON_ARRAYS).orElse(List.of())),
                receiver.option(ReceiverOption.JSON_TYPES).orElse(Map.of()));
        return new JsonForm(rules.forResponse(text(receiver, ReceiverOption.JSON_RESPONSE_ROOT)), rules);
    }

    /** The endpoint's URI tells SAP's SOAP service from the plain one. */
    public static WireForm idoc(Receiver receiver, String uri) {
        return new IdocForm(
                receiver.option(ReceiverOption.SOAP_ACTION).orElse(uri.contains("/sap/bc/srt/") ? "" : null),
                text(receiver, ReceiverOption.SYSTEM_ID),
                text(receiver, ReceiverOption.CLIENT));
    }

    public static WireForm idoc(@Nullable String soapAction, FormatOptions options) {
        return new IdocForm(
                soapAction, Objects.toString(options.getSystemId(), ""), Objects.toString(options.getClient(), ""));
    }

    private static List<String> items(@Nullable String list) {
        return list == null || list.isBlank() ? List.of() : List.of(list.strip().split("\\s*,\\s*", -1));
    }

    private static String text(Receiver receiver, ReceiverOption<String> option) {
        return receiver.option(option).orElse("");
    }
}
