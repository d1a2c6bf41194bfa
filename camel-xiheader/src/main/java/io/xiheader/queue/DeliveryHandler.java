// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

/** Delivers a copy, on a worker's thread. */
@FunctionalInterface
public interface DeliveryHandler {
    /** Anything thrown counts as {@link Outcome#retry} with an unknown cause. */
    Outcome deliver(StoredCopy copy) throws Exception;
}
