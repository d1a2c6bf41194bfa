// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

/** One name of a business partner: the name, who issued it, and in which scheme. Each part may be empty. */
public record Party(String name, String agency, String scheme) {
    /** The agency of a party's own name. */
    public static final String XI_AGENCY = "http://sap.com/xi/XI";
    /** The scheme of a party's own name. */
    public static final String XI_SCHEME = "XIParty";

    public static final Party NONE = new Party("", "", "");

    public Party {
        name = name.strip();
        agency = agency.strip();
        scheme = scheme.strip();
    }

    /** A party under its own name; {@link #NONE} for the empty name. */
    public static Party named(String name) {
        return name.isBlank() ? NONE : new Party(name, XI_AGENCY, XI_SCHEME);
    }

    /** Whether there is no party. SAP systems write an agency and a scheme even then. */
    public boolean isEmpty() {
        return name.isEmpty();
    }

    /** Whether the name is the party's own, and not an identifier such as a D-U-N-S number. */
    public boolean isOwnName() {
        return (agency.isEmpty() || agency.equals(XI_AGENCY)) && (scheme.isEmpty() || scheme.equals(XI_SCHEME));
    }
}
