// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

/** Someone who has signed in. */
record User(String name, boolean admin) {}
