// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.attributes.Variable;
import io.xiheader.internal.support.NamedFailure;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.util.Map;
import org.apache.camel.Message;

/** The values of a receiver's {@code variables} for one copy. */
public record ReceiverVariables(Receiver receiver, RuleSet rules, Message message) {
    public static ReceiverVariables of(Receiver receiver, RuleSet rules, Message message) {
        return new ReceiverVariables(receiver, rules, message);
    }

    /**
     * The text as the message has it; the caller escapes it.
     *
     * @throws XiException a permanent one, if the message has no such value
     */
    public String value(String name) {
        String source =
                receiver.option(ReceiverOption.VARIABLES).orElse(Map.of()).get(name);
        if (source == null) {
            throw new XiException(Prospect.PERMANENT, "The receiver has no variable " + name);
        }
        String value;
        try {
            value = Variable.parse(source, rules.namespaces()).read(XiHeaders.of(message), () -> Bodies.asXml(message));
        } catch (PayloadException e) {
            throw new XiException(Prospect.PERMANENT, "The variable " + name + " cannot be read from the payload", e);
        }
        if (value.isEmpty()) {
            throw new NamedFailure(
                    "variable without a value",
                    Prospect.PERMANENT,
                    "The message has no value for the variable " + name,
                    null);
        }
        return value;
    }
}
