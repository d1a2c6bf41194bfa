// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

/** Someone who has signed in. */
public record ConsoleUser(String name, boolean admin) {}
