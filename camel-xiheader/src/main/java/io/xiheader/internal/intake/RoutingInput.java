// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;

/**
 * What the rules are asked about when a message is only tried.
 *
 * @param payload the main document as conditions read it
 * @param ownPriority what counts if no priority rule matches
 */
public record RoutingInput(XiHeader header, Documents documents, Content payload, Priority ownPriority) {}
