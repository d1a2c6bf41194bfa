// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.idoc.ControlRecord;
import io.xiheader.internal.format.idoc.IdocReader;
import io.xiheader.internal.format.idoc.IdocReader.Idoc;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IOBiConsumer;

/**
 * The IDocs of one document, each as a message of the sender that its control record names.
 *
 * @param stated what the transport says. IDocs without a number get their ids from its id, if it has one.
 */
public record IdocPackage(List<Sender> senders, XiHeader stated, Part data) {
    /** Hands on each IDoc with its header. A flaw shows only when its IDoc is reached, so check them all first. */
    public int forEach(IOBiConsumer<XiHeader, Idoc> consumer) throws IOException {
        int[] position = {0};
        return IdocReader.forEach(PartnerReader.inEncodingOf(senders.get(0), data), idoc -> {
            XiHeader.Builder own = stated.toBuilder();
            if (stated.has(HeaderField.MESSAGE_ID)) {
                own.messageId(MessageId.derivedFrom(
                        stated.messageId().normalized(), "idoc", Integer.toString(position[0]++)));
            }
            consumer.accept(idoc.control().applyTo(PartnerReader.header(senderOf(idoc.control()), own.build())), idoc);
        });
    }

    private Sender senderOf(ControlRecord control) {
        List<Sender> fitting = senders.stream()
                .filter(each -> control.isFrom(
                        each.option(SenderOption.SYSTEM_ID).orElse(""),
                        each.option(SenderOption.CLIENT).orElse("")))
                .toList();
        fitting = PartnerAddress.preferring(
                fitting, each -> each.option(SenderOption.SYSTEM_ID).isPresent());
        fitting = PartnerAddress.preferring(
                fitting, each -> each.option(SenderOption.CLIENT).isPresent());
        InterfaceName sent = control.interfaceName();
        fitting = fitting.stream()
                .filter(each -> each.senderInterface().isEmpty()
                        || each.senderInterface().name().equals(sent.name()))
                .toList();
        fitting = PartnerAddress.preferring(
                fitting, each -> !each.senderInterface().isEmpty());
        if (fitting.stream().map(Sender::address).distinct().count() != 1) {
            throw Refusal.unknownSender((fitting.isEmpty() ? "No sender" : "More than one sender")
                    + " in the rules fits the IDoc " + Printable.shown(sent.name()) + " with SNDPOR '"
                    + Printable.shown(control.get("SNDPOR")) + "' and MANDT '" + Printable.shown(control.get("MANDT"))
                    + "'. Check the senders' systemId, client and interface");
        }
        return fitting.get(0);
    }
}
