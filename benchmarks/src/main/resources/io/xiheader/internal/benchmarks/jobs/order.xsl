<?xml version="1.0" encoding="UTF-8"?>
<!-- Gives the same document as order.mmap. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema"
    xmlns:s="urn:example:sales" xpath-default-namespace="urn:example:orders" exclude-result-prefixes="xs" expand-text="yes">
  <xsl:variable name="units" select="map {'PCE': 'ST', 'KGM': 'KG'}"/>

  <xsl:template match="/Order">
    <s:SalesOrder>
      <Number>{Head/Number}</Number>
      <Customer>{Head/Customer/Id} {Head/Customer/City}</Customer>
      <Country>{Head/Country}</Country>
      <xsl:for-each select="Item">
        <xsl:variable name="quantity" select="Quantity[1]"/>
        <xsl:variable name="unit" select="string($quantity/@unit)"/>
        <Line position="{position() * 10}">
          <Article>{Plant[1]}/{Material[1]}</Article>
          <Text>{upper-case(substring(Description[1], 1, 20))}</Text>
          <Quantity>{$quantity}</Quantity>
          <Unit>{($units($unit), $unit)[1]}</Unit>
          <Amount>{format-number(xs:decimal($quantity) * xs:decimal(Price[1]), '0.00')}</Amount>
          <Supply>{if (@category eq 'stock') then 'warehouse' else 'supplier'}</Supply>
          <Hazard>{(Hazard, 'no')[1]}</Hazard>
        </Line>
      </xsl:for-each>
      <Lines>{count(Item)}</Lines>
      <Payment>{Summary/Payment}</Payment>
    </s:SalesOrder>
  </xsl:template>
</xsl:stylesheet>
