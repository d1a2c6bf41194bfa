// SPDX-License-Identifier: Apache-2.0
package io.xiheader.header;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message's GUID. Each SAP engine respells ids in its own way, so two are equal if their 16 bytes are, and
 * {@link #toString()} gives the id as it came.
 */
public final class MessageId {
    private static final int DIGITS = 32;

    private final String text;
    private final UUID value;

    private MessageId(String text, UUID value) {
        this.text = text;
        this.value = value;
    }

    /** Reads 32 hexadecimal digits in any letter case, bare or grouped 8-4-4-4-12. */
    public static MessageId parse(String text) {
        String id = check(text.strip());
        String digits = id.replace("-", "");
        return new MessageId(
                id,
                new UUID(HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32)));
    }

    public static MessageId of(UUID value) {
        return new MessageId(value.toString(), value);
    }

    public static MessageId random() {
        return of(UUID.randomUUID());
    }

    /**
     * The id that these texts always give. Stored messages and receivers' duplicate checks rely on it: the formula must
     * never change.
     */
    public static MessageId derivedFrom(String... texts) {
        StringBuilder name = new StringBuilder();
        for (String text : texts) {
            name.append(text.length()).append(':').append(text);
        }
        return of(UUID.nameUUIDFromBytes(name.toString().getBytes(StandardCharsets.UTF_8)));
    }

    static String check(String text) {
        boolean grouped = text.length() == DIGITS + 4;
        boolean valid = grouped || text.length() == DIGITS;
        for (int i = 0; valid && i < text.length(); i++) {
            char c = text.charAt(i);
            boolean dash = grouped && (i == 8 || i == 13 || i == 18 || i == 23);
            valid = dash ? c == '-' : (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
        }
        if (!valid) {
            throw new InvalidHeaderException("The id", text, "a GUID such as 0a1b2c3d-0000-1000-8000-00000000abcd");
        }
        return text;
    }

    public UUID uuid() {
        return value;
    }

    /** The one spelling that all equal ids share: lower case, with dashes. */
    public String normalized() {
        return value.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MessageId id && value.equals(id.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
