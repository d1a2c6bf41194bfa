// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

/**
 * A Camel endpoint in the rules, with its placeholders unresolved.
 *
 * @param owner what uses it, such as {@code receiver ACME/ORDERS}
 */
public record EndpointUse(String owner, String uri) {}
