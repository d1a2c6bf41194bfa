// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What a sending program says about its message. Receivers are normally configured centrally, and it names none. Not
 * thread-safe; one instance can serve any number of calls.
 */
public final class MessageSpecifier {
    private final XiHeader.Builder header = XiHeader.builder();
    private final Set<Address> receivers = new LinkedHashSet<>();

    /** Names a receiver that belongs to no party. */
    public void addReceiverService(String service) {
        add(Address.ofService(service));
    }

    /** Names a party's service. The party may go by any of its identifiers. */
    public void addReceiver(String partyName, String partyAgency, String partyScheme, String service) {
        Party party = new Party(partyName, partyAgency, partyScheme);
        add(new Address(party.isEmpty() || party.isOwnName() ? Party.named(partyName) : party, service));
    }

    /** Takes back {@link #addReceiverService}, and says whether that receiver was named. */
    public boolean removeReceiverService(String service) {
        return receivers.remove(Address.ofService(service));
    }

    public void clearReceivers() {
        receivers.clear();
    }

    public void setSenderService(String service) {
        header.sender(Address.ofService(service));
    }

    public void setSender(String partyName, String partyAgency, String partyScheme, String service) {
        header.sender(new Address(new Party(partyName, partyAgency, partyScheme), service));
    }

    /** Without it, a call is BestEffort; and a message that is sent is ExactlyOnce, in order if it has a queue id. */
    public void setQualityOfService(QualityOfService quality) {
        header.qualityOfService(quality);
    }

    public void setQueueId(String queueId) {
        header.queueId(queueId);
    }

    public void setConversationId(String conversationId) {
        header.conversationId(conversationId);
    }

    public void setAckRequested(AckKind kind, boolean requested) {
        header.request(kind, requested);
    }

    XiHeader toHeader() {
        return header.build().toBuilder().receivers(receivers).build();
    }

    private void add(Address receiver) {
        if (receiver.service().isEmpty()) {
            throw new IllegalArgumentException("A receiver needs a service");
        }
        receivers.add(receiver);
    }
}
