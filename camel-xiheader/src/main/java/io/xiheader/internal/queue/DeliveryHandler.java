// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

/** Delivers a copy, on a worker's thread. */
@FunctionalInterface
public interface DeliveryHandler {
    /** Anything thrown counts as {@link DeliveryResult#retry} with an unknown cause. */
    DeliveryResult deliver(StoredCopy copy) throws Exception;
}
