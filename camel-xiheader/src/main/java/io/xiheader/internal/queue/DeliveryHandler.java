// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

/** Delivers a copy, on a worker's thread. */
@FunctionalInterface
public interface DeliveryHandler {
    /** Anything thrown counts as {@link DeliveryResult.Kind#UNKNOWN}. */
    DeliveryResult deliver(StoredCopy copy) throws Exception;
}
