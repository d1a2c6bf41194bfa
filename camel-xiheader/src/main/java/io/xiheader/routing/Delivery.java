// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

/** Where a copy goes under today's rules, and through which mappings. An empty mapping means that there is none. */
public record Delivery(Receiver receiver, Mappings mappings) {}
