// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the addresses that {@code fromContent} finds in one message. They are yet to be authorised. */
record ContentAddresses(CompiledEntry compiled, Evaluation evaluation) {
    /** The most receivers that one operand can name. */
    static final int MAX_VALUES = 1000;

    /** These fields are read as a party's own name, so the agency and scheme of an identifier do not go with them. */
    private static final Set<Operand> OWN_NAMES =
            Set.of(Operand.header(HeaderField.SENDER_PARTY), Operand.header(HeaderField.RECEIVER_PARTY));

    List<Address> read(Lookup.FromContent source) {
        List<String> parties = names(source.party());
        if (parties.isEmpty()
                && (source.party() instanceof Operand.XPath || source.party() instanceof Operand.Dynamic)) {
            return List.of(); // the same service without a party would be another receiver
        }
        boolean ownName = OWN_NAMES.contains(source.party());
        List<String> agencies = ownName ? List.of() : names(source.agency());
        List<String> schemes = ownName ? List.of() : names(source.scheme());
        List<String> services = names(source.service());
        if (Stream.of(parties, agencies, schemes, services)
                        .filter(part -> part.size() > 1)
                        .count()
                > 1) {
            throw new RoutingException(
                    Kind.LOOKUP_FAILED,
                    "In the " + compiled + ", more than one part of fromContent has several values, so it is not clear"
                            + " which belong together");
        }
        return orEmpty(parties)
                .flatMap(party -> orEmpty(agencies)
                        .flatMap(agency -> orEmpty(schemes).map(scheme -> new Party(party, agency, scheme))))
                .flatMap(party -> services.stream().map(service -> new Address(party, service)))
                .toList();
    }

    private List<String> names(Operand operand) {
        List<String> values = evaluation.values(operand);
        if (values.size() > MAX_VALUES) {
            throw new RoutingException(Kind.LOOKUP_FAILED, operand + " names more than " + MAX_VALUES + " receivers");
        }
        return values.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private static Stream<String> orEmpty(List<String> names) {
        return names.isEmpty() ? Stream.of("") : names.stream();
    }
}
