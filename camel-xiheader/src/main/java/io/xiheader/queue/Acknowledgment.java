// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.AckKind;

/** What a receiver reported about a copy. Status and text are its own words. */
public record Acknowledgment(AckKind kind, String status, String text) {}
