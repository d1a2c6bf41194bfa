// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.internal.format.json.JsonRules;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The forms {@code soap}, {@code json} and {@code idoc}, set up with a receiver's keys. */
public final class ReceiverForms {
    private ReceiverForms() {}

    public static WireForm soap(Receiver receiver, XiLimits limits) {
        return new SoapForm(
                SoapVersion.ofType(text(receiver, ReceiverOption.CONTENT_TYPE)),
                text(receiver, ReceiverOption.SOAP_ACTION),
                limits);
    }

    public static WireForm json(Receiver receiver) {
        JsonRules rules = JsonRules.of(
                text(receiver, ReceiverOption.JSON_ROOT),
                text(receiver, ReceiverOption.JSON_NAMESPACE),
                Set.copyOf(receiver.option(ReceiverOption.JSON_ARRAYS).orElse(List.of())),
                receiver.option(ReceiverOption.JSON_TYPES).orElse(Map.of()));
        return new JsonForm(rules.forResponse(text(receiver, ReceiverOption.JSON_RESPONSE_ROOT)), rules);
    }

    /** @param uri the endpoint's, which tells SAP's SOAP service from the plain one */
    public static WireForm idoc(Receiver receiver, String uri) {
        return new IdocForm(
                receiver.option(ReceiverOption.SOAP_ACTION).orElse(uri.contains("/sap/bc/srt/") ? "" : null),
                text(receiver, ReceiverOption.SYSTEM_ID),
                text(receiver, ReceiverOption.CLIENT));
    }

    private static String text(Receiver receiver, ReceiverOption<String> option) {
        return receiver.option(option).orElse("");
    }
}
