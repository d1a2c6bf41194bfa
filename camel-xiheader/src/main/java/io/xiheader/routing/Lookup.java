// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Address;
import io.xiheader.internal.text.Names;
import io.xiheader.match.ValuePattern;
import java.util.List;

/** Receivers that are not written in a rule. Their names are only ever looked up, and each must be authorised. */
public record Lookup(Source source, List<String> authorised) {
    public Lookup {
        authorised = authorised.stream()
                .map(pattern -> Names.required("an authorised receiver", pattern))
                .toList();
        if (authorised.isEmpty()) {
            throw new IllegalArgumentException("list the authorised receivers, such as [AUDIT, ACME/*]");
        }
        authorised.forEach(pattern -> matches(pattern, Address.NONE));
    }

    /** Where the names come from. */
    public sealed interface Source {}

    /** The receivers that the sender wrote into the message. */
    public record FromMessage() implements Source {}

    /** Extended determination: a Camel endpoint that answers the message with PI's {@code Receivers} document. */
    public record FromEndpoint(String endpoint) implements Source {
        public FromEndpoint {
            endpoint = Names.required("fromEndpoint", endpoint);
        }
    }

    /** An address whose parts are read from the payload, the header or the dynamic configuration. */
    public record FromContent(Operand party, Operand agency, Operand scheme, Operand service) implements Source {
        public FromContent {
            if (service.equals(Operand.constant(""))) {
                throw new IllegalArgumentException("fromContent needs a service");
            }
        }

        public List<Operand> operands() {
            return List.of(party, agency, scheme, service);
        }
    }

    public boolean authorises(Address receiver) {
        return authorised.stream().anyMatch(pattern -> matches(pattern, receiver));
    }

    private static boolean matches(String pattern, Address receiver) {
        Address parts = Address.parse(pattern.equals("*") ? "*/*" : pattern);
        ValuePattern party = ValuePattern.parse(parts.party().name());
        ValuePattern service = ValuePattern.parse(parts.service());
        return party.matches(receiver.party().name()) && service.matches(receiver.service());
    }
}
