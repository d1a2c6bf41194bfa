// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

/**
 * Someone who has signed in.
 *
 * @param readsPayloads whether the documents of stored messages are shown to them
 */
public record ConsoleUser(String name, boolean admin, boolean readsPayloads) {}
