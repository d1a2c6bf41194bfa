// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.content.Content;

/** A message as it travels: the value of the Content-Type header, and the body. */
public record WireMessage(String contentType, Content content) {}
