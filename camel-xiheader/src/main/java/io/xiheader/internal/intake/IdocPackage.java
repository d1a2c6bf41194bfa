// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.idoc.ControlRecord;
import io.xiheader.internal.format.idoc.IdocReader;
import io.xiheader.internal.format.idoc.IdocReader.Idoc;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOBiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The IDocs of one document, each as a message of the sender that its control record names.
 *
 * @param stated what the transport says. IDocs without a number get their ids from its id, if it has one.
 */
public record IdocPackage(List<Sender> senders, XiHeader stated, Part data) {
    /** Hands on each IDoc with its header. A flaw shows only when its IDoc is reached, so {@link #check} first. */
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

    /**
     * Reads all IDocs, and shows each header to the check. An IDoc with a number is known when a refused package comes
     * again, but one without would be taken twice. So the rules must take all that follow such an IDoc.
     *
     * @param onRefusal is told which IDoc the rules refuse, before that is thrown
     */
    public void check(RoutingForecast rules, Consumer<XiHeader> headerCheck, Consumer<XiHeader> onRefusal)
            throws IOException {
        int[] position = {0};
        boolean[] afterUnnumbered = {false};
        boolean[] leftToRoute = {false};
        forEach((own, idoc) -> {
            headerCheck.accept(own);
            position[0]++;
            boolean unnumbered = idoc.control().id(own.sender()).isEmpty();
            if (!leftToRoute[0] && (unnumbered || afterUnnumbered[0])) {
                RoutingException refusal = refusal(rules, own, idoc);
                if (refusal != null && afterUnnumbered[0]) {
                    onRefusal.accept(own);
                    throw new XiException(
                            Prospect.PERMANENT,
                            "No IDoc is taken, since IDoc " + position[0] + " is refused: " + refusal.getMessage(),
                            refusal);
                }
                // The route either stops at the first unnumbered IDoc, or does not go by these rules at all.
                leftToRoute[0] = refusal != null;
                afterUnnumbered[0] = true;
            }
        });
    }

    private static @Nullable RoutingException refusal(RoutingForecast rules, XiHeader own, Idoc idoc)
            throws IOException {
        try (Spool spool = new Spool()) {
            return rules.refusal(own, idoc.document(spool).content());
        }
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
