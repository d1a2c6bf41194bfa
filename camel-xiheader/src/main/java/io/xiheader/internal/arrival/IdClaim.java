// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import org.jspecify.annotations.Nullable;

/** Which of an arrival's messages has one id, as far as this run knows. Those who compete for the id lock this. */
public final class IdClaim {
    private @Nullable String holder;
    private @Nullable String standIn;

    IdClaim() {}

    /** Whether the message at this place may try to get the id. */
    public boolean isOpenTo(String place) {
        return holder == null || holder.equals(place);
    }

    public boolean isHeldBy(String place) {
        return place.equals(holder);
    }

    public void giveTo(String place) {
        holder = place;
    }

    /** The place of a message that passed for a repeat of the holder, before the holder itself came; or null. */
    public @Nullable String standIn() {
        return standIn;
    }

    public void setStandIn(@Nullable String place) {
        standIn = place;
    }
}
