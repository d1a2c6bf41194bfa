// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.time.Instant;

/**
 * How often a login was tried from one address with a wrong password.
 *
 * @param console whether it was tried at the console, and not at the senders' server
 * @param login empty for all names that are no login. Those are not kept, since people type passwords there.
 * @param address empty where too many came at once to keep them apart
 */
public record WrongLogins(boolean console, String login, String address, long count, Instant first, Instant latest) {}
