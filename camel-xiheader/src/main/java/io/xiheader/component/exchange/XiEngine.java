// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.header.XiHeader;
import io.xiheader.rules.RuleSet;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** What the steps of one component share. */
public interface XiEngine {
    CamelContext camelContext();

    /** The rules in force. Ask once for each message, so that it sees one version. */
    RuleSet rules();

    /** Sends to the endpoints that the rules name. */
    ProducerTemplate template();

    /** This engine's name in hop lists: the same after a restart, and not that of another engine on this host. */
    String engineName();

    /** Tells the monitor of a message that was refused. Its header is null if it could not be read. Never fails. */
    void refused(@Nullable XiHeader header, Throwable cause);

    /**
     * Matches an acknowledgment that has arrived to the message that it refers to.
     *
     * @param status the acknowledgment's status, such as {@code OK}
     * @param text its error text, or empty
     * @return whether that message is known
     */
    boolean acknowledged(XiHeader acknowledgment, String status, String text);

    /** Whether the store holds a message of another sender under this one's id. */
    boolean sharesItsId(XiHeader header);

    /**
     * Gives the message's id at this destination to one place for good, unless another has it, and tells whether that one
     * has. Without a store it always has.
     */
    boolean reserveId(XiHeader header, String destination, String place);

    /** Whether acknowledgments that this message's sender asks for can be sent to it. */
    boolean canAcknowledge(XiHeader request);
}
