// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.engine;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.routing.RulesSource;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.QueueEvent;
import io.xiheader.queue.QueueOperator;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** What the steps of one component share. */
public interface XiEngine {
    CamelContext camelContext();

    /** The rules in force. Ask once for each message, so that it sees one version. */
    RuleSet rules();

    RulesSource rulesSource();

    /** Empty while no store is open. */
    Optional<QueueOperator> operator();

    /** Those who hear what this node's queues commit. The list is safe to change. */
    List<Consumer<QueueEvent>> listeners();

    /** Sends to the endpoints that the rules name. */
    ProducerTemplate template();

    /** This engine's name in hop lists: the same after a restart, and not that of another engine on this host. */
    String engineName();

    /** Tells the monitor of a message that was refused. Its header is null if it could not be read. Never fails. */
    default void refused(@Nullable XiHeader header, Throwable cause) {
        records().refused(header, cause, MessageOrigin.UNKNOWN);
    }

    Records records();

    /** Empty while no store is open. */
    Optional<FileRows> filesInPlace();

    Schemas schemas();

    /**
     * Matches an acknowledgment that has arrived to the message that it refers to.
     *
     * @param login the one that posted it; null if it came another way
     * @throws XiException a permanent one, if its login or source may not speak for that message's receiver
     */
    void acknowledged(Envelope acknowledgment, @Nullable String login);

    /**
     * Gives the message's id to this place for good, unless another message has it, and tells whether the place has it.
     * Empty without a store.
     */
    Optional<Boolean> reserveId(XiHeader header, int hop, String place);

    /**
     * Sends a message that a route makes of a queued copy. If it is one of several for its receiver, and an earlier attempt
     * has sent other content under its id, the receiver would drop it; so it is kept as a conflict instead.
     *
     * @param oneOfASeries whether it is known to be one of several, as a part of a split is
     */
    void sendFromQueue(
            Exchange exchange,
            XiHeader header,
            String destination,
            boolean oneOfASeries,
            IOConsumer<XiHeader> transport)
            throws IOException;

    /** The running {@code xiheader:client} steps, by the name that each has as a destination. */
    Map<String, Processor> clients();

    /** Whether a message that its route has accepted will get the acknowledgments that its sender asks for. */
    boolean canAcknowledge(XiHeader request);
}
