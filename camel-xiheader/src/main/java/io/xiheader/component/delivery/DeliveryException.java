// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.delivery;

import io.xiheader.component.exchange.XiException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One or more receivers did not get their copy. The first one's failure is the cause; the others are suppressed. */
public final class DeliveryException extends XiException {
    private static final long serialVersionUID = 1L;

    private final transient List<String> receivers;

    public DeliveryException(Map<String, Throwable> failures) {
        super(
                prospect(failures),
                message(failures),
                failures.values().iterator().next());
        this.receivers = List.copyOf(failures.keySet());
        failures.values().stream().skip(1).forEach(this::addSuppressed);
    }

    /** The receivers that failed, each as {@code SERVICE} or {@code PARTY/SERVICE}. */
    public List<String> receivers() {
        return receivers;
    }

    private static Prospect prospect(Map<String, Throwable> failures) {
        return failures.values().stream()
                .map(failure -> failure instanceof XiException ours ? ours.prospect() : Prospect.RETRY)
                .reduce((one, other) -> one == other ? one : Prospect.RETRY)
                .orElseThrow();
    }

    // Only our own texts are fit for a sender.
    private static String message(Map<String, Throwable> failures) {
        return failures.entrySet().stream()
                .map(failure -> "Delivery to " + failure.getKey() + " failed"
                        + (failure.getValue() instanceof XiException ours ? ": " + ours.getMessage() : ""))
                .collect(Collectors.joining("; "));
    }
}
