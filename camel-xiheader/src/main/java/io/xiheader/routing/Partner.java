// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.Party;
import io.xiheader.internal.text.Names;
import java.util.List;

/** A business partner: its own name, which rules use, and the identifiers that messages may use instead. */
public record Partner(String name, List<Party> identifiers) {
    public Partner {
        name = Names.required("name", Names.name("the party", name));
        identifiers = List.copyOf(identifiers);
        for (Party identifier : identifiers) {
            Names.required("an identifier's value", identifier.name());
            Names.required("an identifier's agency", identifier.agency());
            Names.required("an identifier's scheme", identifier.scheme());
            if (identifier.isOwnName()) {
                throw new IllegalArgumentException("the scheme " + Party.XI_SCHEME + " is that of a party's own name");
            }
        }
    }

    public static Partner named(String name) {
        return new Partner(name, List.of());
    }

    public Partner identifier(String agency, String scheme, String value) {
        return new Partner(name, Names.plus(identifiers, List.of(new Party(value, agency, scheme))));
    }
}
